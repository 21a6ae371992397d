import pytest

from sopel_casino.cli.upkeep import rename_channel as renaming
from sopel_casino.store.database import Unavailable
from tests.cli.upkeep.conftest import execute, stored
from tests.support.books import audit

OLD, NEW = "#Old[x]", "#new"
BOARDS = (
    "!utop alltime",
    "!unotop10",
    "!unorecords",
    "!ustats bob alltime",
    "!badges bob",
    "!badges alice",
)


@pytest.fixture(autouse=True)
def small_steps(monkeypatch):
    monkeypatch.setattr(renaming, "ROWS_PER_STEP", 2)


def play(chat, *channels):
    for channel in channels:
        chat.play_out(chat.script("alice !uno", "bob jo", "alice !start", channel=channel), channel)
        chat.now += 3600
    chat.restart(after=3600)


def boards(chat, channel):
    return [chat.say("op", asked, channel).text.replace(channel, "here") for asked in BOARDS]


def import_file(run, tmp_path, channel, text):
    (tmp_path / "UnoScores").write_text(text)
    assert run("import", tmp_path / "UnoScores", "--channel", channel).status == 0


def test_nothing_stays_behind(database_url, open_chat, run, tmp_path):
    chat = open_chat(core={"db_url": database_url}, web_dir="web")
    chat.script(
        "owner !casino set hand_size 2", "owner !casino set web on", "bob !notify", channel=OLD
    )
    play(chat, OLD, OLD, OLD)
    import_file(run, tmp_path, OLD, "carol 3 400\n")
    expected, proof = boards(chat, OLD), chat.say("op", "!fair", OLD).text
    chat.stop()  # `execute` does not wait for the thread that draws the page
    for statement in (
        "INSERT INTO casino_histories (round_id, channel, text) VALUES ('r', '#old{x}', 'hand')",
        "INSERT INTO casino_bans (channel, nick, account, mask, told) "
        "VALUES ('#old{x}', 'troll', '', '', '')",
        f"INSERT INTO casino_unsent (table_id, bot, channel, text) VALUES ('t', 'b', '{OLD}', 'x')",
    ):
        execute(chat.engine, statement)

    ran = run("rename-channel", "#old{X}", NEW)
    assert ran.out.startswith(
        "Moved 3 games, 1 recorded hand, 1 imported sheet, 3 settings, 1 ban and 1 proof from"
    )
    assert "#old" not in str(stored(chat.engine)).lower()
    assert [page.name for page in (tmp_path / "web").iterdir()] == ["new.html"]
    assert "carol" in (tmp_path / "web" / "new.html").read_text("utf-8")
    chat.start()
    assert (boards(chat, NEW), chat.say("op", "!fair", NEW).text) == (expected, proof)
    left_behind = "".join(boards(chat, OLD)).replace("No badges for alice", "")
    assert "alice" not in left_behind
    assert "First win" in "".join(expected)
    assert "First win" not in left_behind
    chat.join("bob", NEW)
    assert chat.say("alice", "!uno", NEW).to("bob")
    assert chat.table(NEW).settings["hand_size"] == 2


@pytest.mark.parametrize("channels", [(OLD, NEW, OLD, OLD, NEW, OLD), (OLD,) * 5])
@pytest.mark.parametrize("is_cut_short", [False, True])
def test_the_boards_are_as_if_all_was_played_in_one_channel(
    open_chat, run, monkeypatch, channels, is_cut_short
):
    chat, twin = open_chat(hand_size=2), open_chat(name="twin", hand_size=2)
    play(chat, *channels)
    play(twin, *[NEW] * len(channels))
    if is_cut_short:
        with monkeypatch.context() as patch:
            steps = iter([renaming.pacing.step, fail])
            patch.setattr(renaming.pacing, "step", lambda database: next(steps)(database))
            assert "Run this again" in run("rename-channel", OLD, NEW).err
    assert run("rename-channel", OLD, NEW).status == 0
    assert boards(chat, NEW) == boards(twin, NEW)
    for each in (chat, twin):
        play(each, NEW)
    assert boards(chat, NEW) == boards(twin, NEW)


def fail(database):
    raise Unavailable("database is locked")


def test_the_new_channels_choices_stand(chat, run):
    chat.script("owner !casino set hand_size 2", "owner !casino set min_bet 50", channel=OLD)
    chat.say("owner", "!casino set hand_size 3", NEW)
    play(chat, NEW, OLD)
    proof = chat.say("op", "!fair", NEW).text
    assert f"{NEW} keeps its own hand_size." in run("rename-channel", OLD, NEW).out
    chat.restart()
    assert chat.say("op", "!fair", NEW).text == proof
    chat.say("alice", "!uno", NEW)
    assert [chat.table(NEW).settings[name] for name in ("hand_size", "min_bet")] == [3, 50]


def test_a_file_that_both_have_imported_never_counts_twice(chat, run, tmp_path):
    for channel in (OLD, NEW):
        import_file(run, tmp_path, channel, "carol 3 400\n")
    before = stored(chat.engine)
    assert f"--channel '{OLD}' --undo 1" in run("rename-channel", OLD, NEW).err
    assert stored(chat.engine) == before

    run("import", "--channel", OLD, "--undo", 1)
    import_file(run, tmp_path, OLD, "dave 1 70\n")
    assert "Both channels had imports" in run("rename-channel", OLD, NEW).out
    assert "dave" in chat.say("op", "!utop alltime", NEW).text
    run("import", "--channel", NEW, "--undo", 2)
    left = chat.say("op", "!utop alltime", NEW).text
    assert ("carol" in left, "dave" in left) == (True, False)


def test_a_game_in_progress_is_closed_only_on_request(chat, run):
    chat.script("alice !uno 100", "bob jo", "alice !start", channel=OLD)
    elsewhere = chat.script("carol !uno", "dave jo", "carol !start", channel=NEW)
    before, mover = stored(chat.engine), chat.awaited(OLD)
    assert "--stop-game" in run("rename-channel", OLD, NEW).err
    assert stored(chat.engine) == before

    assert run("rename-channel", OLD, NEW, "--stop-game").status == 0
    chat.say(mover, "dr", OLD)
    chat.wait(1)
    assert not chat.table(OLD)
    assert (chat.chips("alice"), chat.chips("bob")) == (1000, 1000)
    assert " wins" in chat.play_out(elsewhere, NEW).text
    audit(chat.engine)


def test_a_finished_hand_is_no_game_in_progress(chat, run):
    chat.play_out(chat.script("alice !uno", "bob jo", "alice !start"))
    assert run("rename-channel", "#cards", NEW).status == 0


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("#typo", NEW, "nothing is filed under #typo"),
        ("#a[", "#A{", "the same channel"),
        ("cards", NEW, "not a channel name"),
        ("#cards", "#a,#b", "not a channel name"),
    ],
)
def test_a_mistake_is_named(chat, run, old, new, why):
    ran = run("rename-channel", old, new)
    assert ran.status
    assert why in ran.err


def test_a_running_bot_does_not_write_the_old_page_again(open_chat, run, tmp_path):
    chat = open_chat(web_dir="web", hand_size=2)
    chat.say("owner", "!casino set web on", OLD)
    play(chat, OLD)
    chat.script("alice !casino rules", channel=OLD)  # the bot remembers that the page is on
    assert run("rename-channel", OLD, NEW).status == 0
    play(chat, OLD)
    assert [page.name for page in (tmp_path / "web").iterdir()] == ["new.html"]
