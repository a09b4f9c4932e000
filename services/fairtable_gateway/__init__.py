"""The only public service: REST, WebSocket, SSE and the page. It stores nothing."""
