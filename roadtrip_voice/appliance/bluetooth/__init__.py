"""The car's Bluetooth: pairing when asked to, and calling it again whenever the link is down."""
