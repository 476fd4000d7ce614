"""What makes the Referee an appliance: the service, its check-up and the souvenir."""
