"""Writes the types of the page and of the Python client from the gateway's OpenAPI document."""
