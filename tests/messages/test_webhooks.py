import re
from datetime import timedelta

import pytest
from django.utils import timezone
from standardwebhooks import Webhook as Verifier

from tests.support import tables
from tests.support.clubs import make_club
from tests.support.messages import deliver_everything
from tests.support.specs import bots, people
from tests.support.tournaments import api_client, make_tournament, make_user, play_everything
from tournaments.clubs.settings import bring_in
from tournaments.core.lookups import latest_round
from tournaments.core.models import Role
from tournaments.outbox import deliveries, posts, webhooks
from tournaments.outbox.models import Delivery
from tournaments.rounds.course import publish_round, start_tournament
from tournaments.rounds.unstarted import take_back

ONE_ROUND = {"format": "swiss", "table": 4, "rounds": 1}


def types(hooks, path):
    deliver_everything()
    return [body["type"] for body in hooks.bodies(path)]


def test_draws_and_results_are_posted_once_and_signed_but_no_draft_is(olga, hooks):
    cup, api = tables.real_event(4, ONE_ROUND, by=olga), api_client(olga)
    added = api.post(f"/api/v1/tournaments/{cup.id}/webhooks/", {"url": f"{hooks.url}/a"}).json()
    take_back(round=publish_round(round=latest_round(cup)), by=olga)
    assert types(hooks, "/a") == ["round.taken_back"]
    [match] = tables.next_tables(cup)
    tables.finish(match, winner=2)
    assert types(hooks, "/a")[1:] == ["round.published", "match.finished", "tournament.finished"]
    _, draw, result, end = (
        Verifier(added["secret"]).verify(b, h)["data"] for _, h, b in hooks.posts
    )
    assert [seat["name"] for seat in draw["tables"][0]["seats"]] == tables.names(match)
    assert [seat["place"] for seat in result["seats"]] == tables.fresh(match).places
    assert end["winner"] == end["standings"][0]["name"] == tables.names(match)[2]
    assert end["tournament"]["url"] == f"http://hall.test/tournaments/{cup.id}/"
    log = api.get(f"/api/v1/tournaments/{cup.id}/deliveries/").json()["results"]
    assert [row["state"] for row in log] == ["sent"] * 4


def test_a_result_is_not_posted_before_spectators_see_it(olga, hooks, time):
    options = {"entrants": bots(4), "stages": [ONE_ROUND], "rules": {"max_games": 1}, "pace": 5}
    cup = make_tournament(olga, **options)
    webhooks.add(owner=cup, url=f"{hooks.url}/a", topics=["results"], by=olga)
    start_tournament(tournament=cup)
    play_everything()
    assert cup.matches.get().script
    assert types(hooks, "/a") == []
    time.now += timedelta(days=1)
    play_everything()
    assert types(hooks, "/a") == ["match.finished"]


def test_a_clubs_webhook_posts_for_its_tournaments_but_private_ones(olga, hooks):
    club = make_club(olga)
    webhooks.add(owner=club, url=f"{hooks.url}/a", by=olga)
    for name, visibility in (("In", "public"), ("Hidden", "private"), ("Out", "public")):
        cup = tables.real_event(4, by=olga, name=name, visibility=visibility)
        if name != "Out":
            bring_in(club=club, tournament_id=cup.id, by=olga)
        tables.next_tables(cup)
    deliver_everything()
    assert [body["data"]["tournament"]["name"] for body in hooks.bodies("/a")] == ["In"]


def test_a_webhook_stops_when_whoever_added_it_is_removed(olga, hooks):
    cup, bo = tables.real_event(4, by=olga), make_user("bo")
    role = Role.objects.create(tournament=cup, user=bo, kind="organizer")
    webhooks.add(owner=cup, url=f"{hooks.url}/a", by=bo)
    api_client(olga).delete(f"/api/v1/tournaments/{cup.id}/team/{role.id}/")
    tables.next_tables(cup)
    assert types(hooks, "/a") == []


def test_no_name_pings_in_a_chat_and_a_long_draw_loses_nobody(olga, hooks):
    tricks = ["@everyone", "<@123> <!channel>", "[win](http://a.test)", "**b** `c` :tada:"]
    names = [*tricks, *(f"Player {n} " + "x" * 60 for n in range(60))]
    cup = tables.real_event(by=olga, entrants=[{"name": n} for n in names], name="<!here> @here")
    for format in ("discord", "slack"):
        webhooks.add(owner=cup, url=f"{hooks.url}/{format}", format=format, by=olga)
    tables.next_tables(cup)
    deliver_everything()
    discord, slack = hooks.bodies("/discord"), hooks.bodies("/slack")
    assert all(body["allowed_mentions"] == {"parse": []} for body in discord)
    assert all(body["mrkdwn"] is False and body["link_names"] is False for body in slack)
    for texts in ([body["content"] for body in discord], [body["text"] for body in slack]):
        assert 1000 < max(map(len, texts)) <= 2000
        said = "\n".join(texts).replace(f"<http://hall.test/tournaments/{cup.id}/>", "")
        assert not re.search(r"@\w|(?<!\\)<|://|:tada:", said)
        assert all(said.count(name) == 1 for name in names[4:])


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ((503, {}), "answered 503 Service Unavailable"),
        ((307, {"Location": "/elsewhere"}), "redirects (307), which is not followed: /elsewhere"),
        ("hang", "did not answer within"),
        ("trickle", "did not answer within"),
    ],
)
def test_a_receiver_in_trouble_loses_nothing_and_the_organizer_sees_why(
    olga, hooks, client, monkeypatch, answer, words
):
    cup = tables.real_event(4, by=olga)
    webhooks.add(owner=cup, url=f"{hooks.url}/a", by=olga)
    hooks.answers["/a"] = answer
    tables.next_tables(cup)
    with monkeypatch.context() as patch:
        patch.setattr(posts, "SECONDS", 0.5 if isinstance(answer, str) else 60)
        deliver_everything()
    client.force_login(olga)
    for page in ("manage/", "messages/outbox/"):
        assert words in client.get(f"/tournaments/{cup.id}/{page}").text
    del hooks.answers["/a"]
    Delivery.objects.update(due_at=timezone.now())
    deliver_everything()
    assert Delivery.objects.values_list("state", "attempts").get() == ("sent", 2)
    assert len({(path, head["webhook-id"], body) for path, head, body in hooks.posts}) == 1


def test_what_has_failed_for_good_is_kept_and_can_be_sent_again(olga, hooks, time):
    cup = make_tournament(olga, entrants=people(4))
    webhook = webhooks.add(owner=cup, url=f"{hooks.url}/a", by=olga)
    webhooks.send_test(owner=cup, webhook_id=webhook.id, by=olga)
    Delivery.objects.update(due_at=time.now, created_at=time.now)
    hooks.answers["/a"] = (429, {"Retry-After": "90"})
    deliver_everything()
    later = time.now + timedelta(seconds=90)
    assert Delivery.objects.values_list("attempts", "due_at").get() == (0, later)
    hooks.answers["/a"] = (500, {})
    for _ in range(40):
        time.now += timedelta(days=1)
        deliver_everything()
        deliveries.forget_old()
    assert Delivery.objects.values_list("state", "attempts").get() == ("failed", 11)
    del hooks.answers["/a"]
    retry = api_client(olga).post(f"/api/v1/tournaments/{cup.id}/deliveries/retry/")
    deliver_everything()
    assert (retry.json(), Delivery.objects.get().state) == ({"queued": 1}, "sent")
