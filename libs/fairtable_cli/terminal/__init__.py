"""What `play`, `watch` and `demo` share: a server, a screen and a keyboard."""
