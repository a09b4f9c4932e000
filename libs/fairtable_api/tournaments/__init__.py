"""What is sent and answered about tournaments."""
