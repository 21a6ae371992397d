"""Taking seats, and the deal."""

from sopel_casino.chat.messages import Kind
from sopel_casino.chat.people import Person, Request
from sopel_casino.chat.refusal import Refusal
from sopel_casino.games.base import Entrant
from sopel_casino.games.fairness import Proof
from sopel_casino.tables import ending, play, stakes
from sopel_casino.tables.change import Change
from sopel_casino.tables.model import Seat, Table
from sopel_casino.text import listed, quoted

EXTENSION_SECONDS = 30
EXTENSIONS = 2

_FILL_IN = "fixed"


def invitation(change: Change, table: Table) -> str:
    verb = table.game.join_verb
    return f"Type {verb if table.game.takes_bare_words else change.prefix + verb} to join"


def describe(change: Change, table: Table) -> str:
    seated = listed([seat.nick for seat in table.seats]) or "nobody yet"
    ante = f" for {table.ante:,} chips" if table.ante else ""
    if table.is_dealt:
        late = table.game.admits(table.state)
        then = invitation(change, table) if late else "The next game opens when it ends"
        return f"This table is playing {table.format.title}{ante}. {then}."
    return (
        f"This table is open for {table.format.title}{ante}, with {seated}. "
        f"{invitation(change, table)}."
    )


def occupied(change: Change, table: Table) -> Refusal:
    return Refusal(describe(change, table))


def held_by(change: Change, table: Table, person: Person) -> Seat | None:
    """The seat, even a vacated one, of this person under any nick or connection."""
    player = change.players.enrol(person.nick, person.account, change.now)
    for seat in table.seats:
        if seat.contact == person.contact:
            return seat
        # A leaver's cards are not for whoever takes their nick.
        could_be = not seat.left or person.account or seat.userhost == person.userhost
        if could_be and not seat.computer and change.owner(seat) == player.id:
            return seat
    return None


def seat_person(change: Change, table: Table, person: Person) -> Seat:
    player = change.players.enrol(person.nick, person.account, change.now)
    seat = Seat(nick=person.nick, account=person.account, player_id=player.id)
    seat.follow(person)
    table.seats.append(seat)
    return seat


def seat_computer(change: Change, table: Table, level: str = "") -> None:
    usual = table.settings["ai_level"] if table.game.computer_levels else _FILL_IN
    table.seats.append(Seat(nick=change.host.nick, computer=level or str(usual)))


def unseat(change: Change, table: Table, seat: Seat) -> None:
    """Before the deal, so the stake goes back."""
    stakes.set_stake(change, table, seat, 0)
    play.vacate(table, seat)
    del table.seats[table.number(seat)]


def join(change: Change, table: Table, person: Person, amount: str = "") -> None:
    if seat := table.seat_of(person.contact):
        _join_again(change, table, seat, person, amount)
        return
    if table.is_dealt and not table.game.admits(table.state):
        raise occupied(change, table)
    stake = _stake_for(change, table, person, amount)
    seat = held_by(change, table, person)
    if seat is not None and not seat.left:
        raise Refusal(f"That seat is taken by {seat.nick}, who plays for the same record.")
    if seat is None and len(table.seats) >= table.format.most:
        raise Refusal(f"All {table.format.most} seats are taken. Join the next game.")
    seat = seat or seat_person(change, table, person)
    seat.follow(person)
    seat.left = False
    stakes.set_stake(change, table, seat, seat.stake + stake)
    if table.is_dealt:
        step = table.game.join(table.state, table.number(seat), change.scene(table))
        if stake:
            change.say(f"{person.nick} pays {stake:,} chips into the pot.")
        play.take(change, table, step)
    else:
        _welcome(
            change, table, f"{person.nick} joins" + (f" with {stake:,} chips" if stake else "")
        )


def add_computer(change: Change, table: Table, request: Request) -> None:
    levels = table.game.computer_levels
    _require_lobby(change, table, request)
    if not levels:
        raise Refusal(f"The computer takes no seat at {table.game.title}.")
    level = request.word() or str(table.settings["ai_level"])
    if level not in levels:
        raise Refusal(f"{quoted(level)} is not a level. Pick {listed(levels, 'or')}.")
    seated = next((seat for seat in table.seats if seat.computer), None)
    if seated is None:
        seat_computer(change, table, level)
        _welcome(change, table, f"{change.host.nick} joins at the {level} level")
    elif request.words and seated.computer != level:
        seated.computer = level
        change.say(f"{seated.nick} will play at the {level} level.")
    else:
        raise Refusal(f"I have a seat already, at the {seated.computer} level.")


def extend(change: Change, table: Table, request: Request) -> None:
    _require_lobby(change, table, request, anyone=True)
    if table.extensions >= EXTENSIONS:
        raise Refusal("This lobby has been extended twice already.")
    table.extensions += 1
    table.lobby_seconds += EXTENSION_SECONDS
    change.say(f"The deal waits {EXTENSION_SECONDS} s longer. {invitation(change, table)}.")


def deal_early(change: Change, table: Table, request: Request) -> None:
    _require_lobby(change, table, request)
    contact = request.person.contact
    if not (request.can_moderate or table.opened_by(contact) or len(table.people) >= 2):
        raise Refusal("Until a second person sits, only the opener can deal early.")
    if not _has_enough(table):
        raise Refusal(f"There are not enough players yet. {invitation(change, table)}.")
    deal(change, table)


def deal(change: Change, table: Table) -> None:
    """End the lobby, with a game if enough people are here for one."""
    game = table.game
    for seat in table.people:
        if seat.away_since is not None:
            change.say(f"{seat.nick} is not here, and is left out.")
            unseat(change, table, seat)
    if not _has_enough(table):
        ending.abandon(change, table, f"Not enough players for {table.format.title}.")
        return
    if len(table.seats) < table.format.fewest:
        seat_computer(change, table)
    if table.ante and len(table.people) < max(2, len(table.seats)):
        for seat in table.people:
            stakes.set_stake(change, table, seat, 0)
        table.ante = 0
        change.say("A pot needs two people and no computer: stakes go back, and this game is free.")
    for news in change.house.scoreboard.opening_news(
        change.connection, table.channel, game.name, change.now
    ):
        change.say(news, Kind.RESULT)

    scene = change.scene(table)
    deck = game.deck_name(table.settings)
    proof = Proof.of(table.seed, deck, scene.names, list(table.cuts.values()))
    table.proof = " ".join(proof.words())
    table.started_at = table.moved_at = change.now
    for seat in table.seats:
        seat.wants_stop = False
    entrants = [
        Entrant(seat.computer, 0 if table.ante else seat.stake, seat.drafted)
        for seat in table.seats
    ]
    step = game.deal(
        table.variant, table.settings, entrants, proof.key, scene, timed=table.has_chips
    )
    play.take(change, table, step)


def _has_enough(table: Table) -> bool:
    fewest = 1 if table.format.computer_fills_in else table.format.fewest
    return len(table.people) >= fewest


def _require_lobby(change: Change, table: Table, request: Request, anyone: bool = False) -> None:
    contact = request.person.contact
    if table.is_dealt:
        raise occupied(change, table)
    if not (anyone or request.can_moderate or table.opened_by(contact) or table.seat_of(contact)):
        raise Refusal(f"Take a seat first. {invitation(change, table)}.")


def _stake_for(change: Change, table: Table, person: Person, amount: str, placed: int = 0) -> int:
    if table.format.against_house:
        return stakes.bet(change, table.settings, person, amount, placed) if amount else 0
    if amount and stakes.read_amount(amount) != table.ante:
        price = f"costs {table.ante:,} chips a seat" if table.ante else "is free"
        raise Refusal(f"This game {price}. {invitation(change, table)}, with no amount.")
    if table.ante:
        stakes.require_wallet(change, person)
    return table.ante


def _join_again(change: Change, table: Table, seat: Seat, person: Person, amount: str) -> None:
    if table.is_dealt:
        raise Refusal("You are in this game already.")
    stake = _stake_for(change, table, person, amount, seat.stake) if amount else seat.stake
    if stake == seat.stake:
        raise Refusal(f"You have a seat. Cards come soon, or on {change.prefix}start.")
    if not seat.stake:  # they may have logged in since they sat down
        seat.player_id = change.players.enrol(person.nick, person.account, change.now).id
    stakes.set_stake(change, table, seat, stake)
    change.say(f"{seat.nick} bets {stake:,}.")


def _welcome(change: Change, table: Table, news: str) -> None:
    table.moved_at = change.now
    change.say(f"{news} ({len(table.seats)} of {table.format.most} seats).")
    if len(table.seats) == table.format.most:
        deal(change, table)
