"""What is sent and answered about disputes."""
