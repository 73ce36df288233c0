import daisy


def test_a_name_is_looked_for_on_disk_only_once(monkeypatch):
    """Scripts write `daisy.move_to(...)` in code that runs in every thought."""
    first = daisy.move_to
    monkeypatch.setattr(daisy, "find_spec", None)
    assert daisy.move_to is first
