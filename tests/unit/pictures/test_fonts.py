from fairtable_pictures.fonts import fitted, font, legible


def test_names_never_come_out_as_boxes_or_overflow():
    assert legible("Ёжик Їжак Ελένη Zoë") == "Ёжик Їжак Ελένη Zoë"
    assert legible("Ant 🐜\u202e 蟻") == "Ant"
    text, size = fitted("Ж" * 40, 36, 300)
    assert text.endswith("Ж…")
    assert font(size).getlength(text) <= 302
