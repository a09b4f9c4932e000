"""Web Push: RFC 8030, with the encryption of RFC 8291 and the tokens of RFC 8292."""
