"""The rubric of solitaire: one test for each part, named by its case and its title."""

import io
import re
from contextlib import redirect_stdout
from pathlib import Path

import pytest
from club import Club
from person import Person
from player import Player

COUNTERS = {name: value for name, value in vars(Player).items() if type(value) is int}


@pytest.fixture(autouse=True)
def rewind_ids():
    """The cheapest stand-in for fresh state."""
    for name, value in COUNTERS.items():
        setattr(Player, name, value)


def data(name):
    return Path(name).read_text()


def lines(*values):
    return "".join(f"{value}\n" for value in values)


def assert_any_spacing(actual, expected):
    assert "".join(actual.split()) == "".join(expected.split())


def assert_person(person, name, age):
    assert person.get_name() == name
    assert person.get_age() == age


def assert_ranking(player, wins, played):
    assert player.get_ranking() == (played * (wins // played) if played else 0)


def assert_ranks(*scores):
    for wins, played in scores:
        assert_ranking(Player("Ann", 36, wins, played), wins, played)


def assert_text_of(player):
    person = Person(player.get_name(), player.get_age())
    assert str(player) == f"{person} Id: {player.get_id()} Ranking: {player.get_ranking()}"


def ranked(name, ranking):
    return Player(name, 30, ranking, max(ranking, 1))


def club_of(*players):
    club = Club()
    for player in players:
        club.add_member(player)
    return club


def printed(club):
    with redirect_stdout(io.StringIO()) as text:
        club.print_members()
    return text.getvalue()


def assert_members(club, *members):
    assert_any_spacing(printed(club), lines(*members))


def assert_best(club, best):
    assert club.get_highest_ranked_player() is best


def test_person_driver__prints_the_sample_output():
    sally, jane, spiro = Person(), Person("Jane Austen", 23), Person("Spiro Agnew", 76)
    output = lines(sally, jane, spiro)
    sally.set_name("Sally Smith")
    sally.set_age(18)
    spiro.set_age(77)
    output += lines(sally, jane, spiro, sally.get_age(), jane.get_name(), spiro.get_age())
    assert_any_spacing(re.sub(r"\A(.*)\b0\n", r"\1-1\n", output), data("person-driver.out"))


def test_person__has_a_default_name_and_age():
    person = Person()
    assert person.get_name() == "anon"
    assert person.get_age() in (0, -1)


def test_person__keeps_the_name_and_age_that_it_is_given():
    assert_person(Person("Ann", 36), "Ann", 36)


def test_person__changes_its_name_then_its_age():
    person = Person("Ann", 36)
    person.set_name("Bea")
    assert_person(person, "Bea", 36)
    person.set_age(37)
    assert_person(person, "Bea", 37)


def test_person__describes_itself_space_for_space():
    assert str(Person("Ann", 36)) == "Person: Ann is age: 36"


def test_other_people__keeps_each_person_apart_whatever_the_name_and_age():
    long_name = "Zoë d'Example-Sample the 3rd, of Somewhere Far Away"
    details = [("X", 0), (long_name, 104), ("lower UPPER", 7)]
    people = [Person(name, age) for name, age in details]

    def assert_all():
        for person, (name, age) in zip(people, details):
            assert_person(person, name, age)
            assert_any_spacing(str(person), f"Person: {name} is age: {age}")

    assert_all()
    details.append(details.pop(0))
    for person, (name, age) in zip(people, details):
        person.set_age(age)
        person.set_name(name)
    assert_all()


def test_other_people__gives_every_default_person_the_same_start():
    first = Person()
    default_age = first.get_age()
    first.set_name("Ann")
    first.set_age(default_age + 40)
    assert_person(Person(), "anon", default_age)
    assert_person(first, "Ann", default_age + 40)


def test_player_driver__prints_the_sample_output():
    sally = Player("Sally Smith", 18, 0, 0)
    jane = Player("Jane Austen", 23, 7, 3)
    spiro = Player("Spiro Agnew", 76, 9, 8)
    output = lines(sally, jane, spiro)
    sally.set_name("Sarah Smith")
    spiro.set_age(77)
    sally.win()
    jane.lose()
    sally.lose()
    spiro.win()
    output += lines(sally, jane, spiro, sally.get_age(), jane.get_name(), spiro.get_age())
    output += lines(spiro.get_ranking(), sally.get_ranking(), jane.get_id())
    assert_any_spacing(output, data("player-driver.out"))


def test_a_player_is_a_person__extends_person():
    assert isinstance(Player("Ann", 36, 4, 2), Person)


def test_a_player_is_a_person__has_a_name_and_an_age_that_can_change():
    player = Player("Ann", 36, 4, 2)
    assert_person(player, "Ann", 36)
    player.set_name("Bea")
    player.set_age(37)
    assert_person(player, "Bea", 37)


def test_ids__count_from_1_in_order_of_creation():
    players = [Player(name, 30, 4, 2) for name in ("Cal", "Ann", "Ann")]
    assert [player.get_id() for player in players] == [1, 2, 3]


def test_ids__are_taken_only_by_new_players_and_never_change():
    first = Player("Ann", 36, 4, 2)
    first_id = first.get_id()
    Person()
    Person("Bea", 37)
    first.win()
    first.lose()
    assert Player("Cal", 38, 4, 2).get_id() == first_id + 1
    assert first.get_id() == first_id


def test_ranking__equals_the_wins_when_the_division_is_exact():
    assert_ranks((5, 5), (12, 4), (1, 1), (0, 3))


def test_ranking__drops_the_remainder_before_multiplying():
    assert_ranks((7, 3), (11, 4), (2, 3), (1999, 1000))


def test_ranking__is_0_when_nothing_was_played():
    assert_ranks((0, 0), (3, 0))


def test_winning_and_losing__counts_a_win_as_a_win_and_a_game():
    player = Player("Ann", 36, 7, 3)
    player.win()
    assert_ranking(player, 8, 4)
    beginner = Player("Bea", 37, 0, 0)
    beginner.win()
    beginner.win()
    assert_ranking(beginner, 2, 2)


def test_winning_and_losing__counts_a_loss_as_a_game_alone():
    player = Player("Ann", 36, 20, 3)
    player.lose()
    assert_ranking(player, 20, 4)
    player.lose()
    assert_ranking(player, 20, 5)


def test_a_players_text__is_the_persons_text_the_id_and_the_ranking_as_they_are_now():
    first = Player("Ann", 36, 1200, 2)
    assert_text_of(Player("Bea", 37, 7, 3))
    assert_text_of(first)
    first.set_name("Cal")
    first.set_age(38)
    first.win()
    assert_text_of(first)


def test_a_season_of_games__keeps_every_ranking_up_to_date():
    wins, played = [0, 9, 37, 123_456_789], [0, 0, 5, 54_321]
    players = [Player("Ann", 36, *score) for score in zip(wins, played)]
    for game in data("season.txt").splitlines():
        action, number = game.split()
        i = int(number)
        getattr(players[i], action)()
        wins[i] += action == "win"
        played[i] += 1
        assert_ranking(players[i], wins[i], played[i])


def test_a_season_of_games__remembers_games_lost_before_any_win():
    player = Player("Ann", 36, 0, 0)
    player.lose()
    assert_ranking(player, 0, 1)
    player.win()
    player.win()
    assert_ranking(player, 2, 3)
    unlucky = Player("Bea", 37, 4, 0)
    unlucky.lose()
    assert_ranking(unlucky, 4, 1)


def test_club_driver__prints_the_sample_output():
    sally = Player("Sally Smith", 18, 0, 0)
    jane = Player("Jane Austen", 23, 7, 3)
    spiro = Player("Spiro Agnew", 76, 9, 8)
    jenny = Player("Jenny Lee", 33, 10, 8)
    yasi = Player("Yasi Jones", 53, 3, 2)
    first, second = club_of(sally, jane, yasi), club_of(sally, spiro, jenny)

    def list_both():
        return f"Club 1\n{printed(first)}Club 2\n{printed(second)}"

    output = list_both()
    sally.win()
    jane.lose()
    spiro.win()
    spiro.win()
    jenny.lose()
    yasi.win()
    yasi.win()
    output += list_both()
    output += lines(first.remove_member_by_id(1), second.remove_member_by_id(2)).lower()
    output += list_both() + lines("Highest Ranked Players")
    output += lines(first.get_highest_ranked_player(), second.get_highest_ranked_player())
    assert_any_spacing(output, data("club-driver.out"))


def test_listing_members__goes_by_order_of_joining_not_by_id_name_or_ranking():
    ann, bea, cal = ranked("Ann", 1), ranked("Bea", 2), ranked("Cal", 3)
    assert_members(club_of(bea, cal, ann), bea, cal, ann)


def test_listing_members__shows_the_members_as_they_are_now():
    ann = ranked("Ann", 1)
    club = club_of(ann)
    assert_members(club, ann)
    ann.set_name("Bea")
    ann.win()
    assert_members(club, ann)


def test_listing_members__shows_nobody_for_an_empty_club():
    ranked("Ann", 1)
    assert "Person:" not in printed(club_of())


def test_one_line_for_each_member__prints_those_lines_and_no_others():
    members = ranked("Ann", 1), ranked("Bea", 2), ranked("Cal", 3)
    assert printed(club_of(*members)) == lines(*members)


def test_removing_members__finds_a_member_wherever_they_stand_once():
    players = [ranked(name, 1) for name in ("Ann", "Bea", "Cal", "Dee")]
    club = club_of(*players)
    for index in (1, 3, 0, 2):
        player_id = players[index].get_id()
        assert club.remove_member_by_id(player_id) is True
        assert club.remove_member_by_id(player_id) is False


def test_removing_members__removes_the_member_with_that_id_and_keeps_the_others_in_order():
    ann, bea, cal, dee = (ranked(name, 1) for name in ("Ann", "Bea", "Cal", "Dee"))
    club = club_of(dee, ann, cal, bea)
    club.remove_member_by_id(dee.get_id())
    assert_members(club, ann, cal, bea)


def test_removing_members__removes_nobody_when_no_member_has_the_id():
    ann, bea, cal = ranked("Ann", 1), ranked("Bea", 1), ranked("Cal", 1)
    club = club_of(bea, cal)
    for player_id in (ann.get_id(), 0, -1, 99):
        assert club.remove_member_by_id(player_id) is False
    assert_members(club, bea, cal)


def test_removing_members__removes_nobody_from_an_empty_club():
    assert club_of().remove_member_by_id(1) is False


def test_highest_ranked_player__is_found_first_in_the_middle_or_last():
    low, middle, top = ranked("Ann", 2), ranked("Bea", 9), ranked("Cal", 10)
    assert_best(club_of(top, low, middle), top)
    assert_best(club_of(low, top, middle), top)
    assert_best(club_of(middle, low, top), top)


def test_highest_ranked_player__is_the_latest_to_join_among_equals():
    ann, bea, cal = ranked("Ann", 5), ranked("Bea", 5), ranked("Cal", 5)
    assert_best(club_of(cal, ann, bea, ranked("Dee", 1)), bea)


def test_highest_ranked_player__may_have_a_ranking_of_0():
    ann = ranked("Ann", 0)
    assert_best(club_of(ann), ann)


def test_highest_ranked_player__is_nobody_in_an_empty_club():
    assert_best(club_of(), None)


def test_highest_ranked_player__follows_the_games_played_since_joining():
    ann, bea = Player("Ann", 36, 3, 3), Player("Bea", 37, 4, 4)
    club = club_of(ann, bea)
    assert_best(club, bea)
    ann.win()
    ann.win()
    assert_best(club, ann)


def test_several_clubs__have_their_own_members():
    ann, bea = ranked("Ann", 9), ranked("Bea", 1)
    first, second = club_of(ann), club_of(bea)
    assert_best(first, ann)
    assert_best(second, bea)


def test_several_clubs__may_share_a_player_who_leaves_one_and_stays_in_the_other():
    ann, bea = ranked("Ann", 9), ranked("Bea", 1)
    first, second = club_of(ann, bea), club_of(ann, bea)
    first.remove_member_by_id(ann.get_id())
    assert_best(first, bea)
    assert_best(second, ann)


def test_club_life__follows_a_long_run_of_joining_leaving_and_playing():
    scores = [(3, 3), (4, 2), (5, 3), (4, 4), (6, 7), (2, 2)]
    players = [Player("Ann" if i % 2 else "Bea", 40 - i, *scores[i]) for i in range(6)]
    ids = [player.get_id() for player in players]
    rankings = [player.get_ranking() for player in players]
    clubs = [(club_of(), []), (club_of(), [])]
    for step in data("club-life.txt").splitlines():
        action, number, which = step.split()
        i = int(number)
        club, members = clubs[int(which)]
        if action != "move":
            getattr(players[i], action)()
            rankings[i] = players[i].get_ranking()
        elif i in members:
            assert club.remove_member_by_id(ids[i]) is True
            members.remove(i)
        else:
            club.add_member(players[i])
            members.append(i)
        best = max(reversed(members), key=rankings.__getitem__, default=None)
        assert_best(club, None if best is None else players[best])


def test_club_life__ranks_by_ranking_alone_without_disturbing_the_order():
    ann, bea, cal = ranked("Ann", 0), ranked("Bea", 0), ranked("Cal", 0)
    assert_best(club_of(cal, ann, bea), bea)
    fewer_wins, more_wins = Player("Dee", 20, 8, 8), Player("Eve", 60, 9, 3)
    members = fewer_wins, more_wins, ann, Player("Fay", 70, 11, 6)
    club = club_of(*members)
    assert_best(club, more_wins)
    assert_members(club, *members)


def test_club_life__tells_namesakes_apart_and_puts_someone_who_comes_back_at_the_end():
    first, second = ranked("Ann", 3), ranked("Ann", 3)
    club = club_of(first, second)
    assert club.remove_member_by_id(second.get_id()) is True
    assert_members(club, first)
    assert club.remove_member_by_id(first.get_id()) is True
    assert_best(club, None)
    third = ranked("Ann", 3)
    assert third.get_id() == second.get_id() + 1
    for player in (second, third, first):
        club.add_member(player)
    assert_members(club, second, third, first)
    assert_best(club, first)


def test_club_life__holds_over_a_hundred_members_with_ids_in_the_hundreds():
    members = [ranked("Ann", index) for index in range(258)][-101:]
    club = club_of(*members)
    assert_best(club, members[-1])
    assert club.remove_member_by_id(members[-1].get_id()) is True
    assert_best(club, members[-2])
    assert club.remove_member_by_id(members[0].get_id()) is True
