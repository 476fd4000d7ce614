"""The car's own rules: adopting them, reading them and enforcing them."""
