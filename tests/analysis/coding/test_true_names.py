def test_an_id_never_passes_to_another_topic(find, entries):
    """More responses change the order of the topics, which once numbered them."""
    fewer, more = find(entries[6:]), find(entries)
    before = {topic.id: set(topic.tally.members) for topic in fewer.topics}
    shared = [topic for topic in more.topics if topic.id in before]
    assert len(shared) >= 3
    assert all(len(before[t.id] - set(t.tally.members)) <= 1 for t in shared)


def test_what_is_not_about_any_name_goes_to_other(find, make_entries, all_texts, topics_of):
    odd = ["My cousin plays the oboe", "Over my dead body", "Quantum mechanics is elegant"]
    entries = make_entries(all_texts + odd)
    found = find(entries)
    assert [topics_of(found, entries, text) for text in odd] == [[], [], []]
    assert not any("ssorted" in topic.label for topic in found.topics)


def test_the_seed_changes_no_topic(find, entries, found):
    again = find(entries, seed=7)
    assert [t.tally for t in again.topics] == [t.tally for t in found.topics]
