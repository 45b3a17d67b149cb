"""A prepared query gives what the ORM would."""

from campaigns.models import Entry, Membership, Mention
from campaigns.models.prepared import Prepared, insert


def values(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def seats(campaign_id, role):
    found = Membership.objects.filter(role=role, campaign=campaign_id, account__is_active=True)
    return found.select_related("campaign", "account").order_by("joined_at")


def test_rows_and_their_relations_are_the_orms(group, django_assert_num_queries):
    def read(query, role):
        rows = query(group.id, role)
        return [(values(row), values(row.campaign), values(row.account)) for row in rows]

    prepared = Prepared(seats)
    for role, count in (("player", 2), ("gm", 1), ("' OR ''='", 0), ("%s", 0)):
        with django_assert_num_queries(1):
            found = read(prepared, role)
        assert (found, len(found)) == (read(seats, role), count)


def test_no_answer_is_kept(group):
    prepared = Prepared(seats)
    assert prepared.first(group.id, "spectator").account == group.spectator.account
    Membership.objects.filter(role="spectator").delete()
    assert prepared.first(group.id, "spectator") is None


def test_an_inserted_row_is_stored_whole_and_knows_its_key(group, odile):
    entry = Entry.objects.get(campaign=group.id, seq=group.campaign.seq)
    entry.pk, entry.seq, entry.text = None, 99, "100% “tea”"
    insert(entry)
    insert(Mention(entry=entry, campaign_id=group.id, target="tea", seq=99))
    assert values(Mention.objects.get(target="tea").entry) == values(entry)
