"""Saves outlive releases: the shapes are pinned, old formats migrate, and foreign ones are left alone."""

from roadtrip_voice.store.files import FORMAT
from roadtrip_voice.store.migrations import MIGRATIONS
from tests.store import shapes


def test_a_stored_shape_changes_only_with_a_new_format_and_a_migration():
    advice = "See 'Changing what is stored' in docs/storage.md"
    assert shapes.shapes() == shapes.RECORDED.read_text().splitlines(), advice
    assert list(MIGRATIONS) == list(range(1, FORMAT)), advice
