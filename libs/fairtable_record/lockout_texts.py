"""What a device signs in place of a token, once an admin's reset has locked its player out."""


def lockout_text(match: str) -> str:
    return f"fairtable-lockout-1 {match}"


def case_text(match: str, key: str, text: str) -> str:
    return f"fairtable-case-1 {match} {key} {text}"
