"""Making decisions for the table, and taking them back."""
