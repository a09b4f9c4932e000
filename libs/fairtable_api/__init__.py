"""The bodies and answers of the HTTP API. OpenAPI, and the types of the page and the client, follow from these."""
