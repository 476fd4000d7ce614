"""What house rules mean, as families word them."""
