"""A commit message learns from real repositories, which Git makes."""

import os
import shutil
import subprocess
from urllib.parse import quote

import pytest

from lsp_client import editor

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs Git")

SUBJECTS = [
    "fix: close the socket",
    "docs: explain the Quillmere flag",
    "fix: wait for the lock\n\nFor a while it was held twice. The second holder hung.",
    "fix: round the total",
]
CODE = "def wobble_total(rows):\n    a = 1\n    b = 2\n    c = 3\n    return {}\n"


class Project:
    def __init__(self, folder):
        self.folder = folder

    def git(self, *arguments):
        identity = ["-c", "user.name=A", "-c", "user.email=a@example.org"]
        command = ["git", "-C", self.folder, *identity, *arguments]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout.strip()

    def write(self, files):
        for name, content in files.items():
            (self.folder / name).parent.mkdir(parents=True, exist_ok=True)
            data = content if isinstance(content, bytes) else content.encode()
            (self.folder / name).write_bytes(data)

    def stage(self, files):
        self.write(files)
        self.git("add", "--force", *files)

    def commit(self, *messages):
        for message in messages:
            self.git("commit", "--allow-empty", "-m", message)

    async def open_message(self, writer):
        """Returns the status line."""
        folder = self.folder / self.git("rev-parse", "--git-dir")
        writer.open(
            "‸\n# Please enter the message.\n", "gitcommit", (folder / "COMMIT_EDITMSG").as_uri()
        )
        return await git_status(writer)


@pytest.fixture
def project(request, tmp_path, monkeypatch):
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    (tmp_path / "my code").mkdir()
    project = Project(tmp_path / "my code")
    project.git("init", *getattr(request, "param", []))
    return project


async def git_status(writer):
    return next((line for line in await writer.status() if "Git for" in line), None)


async def after(writer, typed):
    writer.edit(0, writer.cursor, typed)
    return await writer.offered()


@pytest.mark.parametrize("project", [[], ["--object-format=sha256"]], indirect=True)
async def test_recent_messages_teach_the_message_and_nothing_else(project):
    project.commit(*SUBJECTS * 3)
    project.git("gc")
    async with editor() as writer:
        assert (await project.open_message(writer)).startswith("Learning from 12 messages and 0")
        assert (await after(writer, "f"))[0] == "fix"
        assert "Quillmere" in await after(writer, "Drop Quillm")
        message = writer.uri, writer.text, writer.cursor
        assert "Quillmere" not in await writer.offered("Drop Quillm‸")
        writer.uri, writer.text, writer.cursor = message
        assert "Quillmere" in await writer.offered()
        writer.close()
        assert "Quillmere" not in await writer.offered("Drop Quillm‸", "gitcommit")


@pytest.mark.parametrize("setting", ["learnFromWorkspace", "learnFromDocuments"])
async def test_the_settings_turn_it_off_and_on(project, setting):
    project.commit(*SUBJECTS)
    async with editor() as writer:
        await project.open_message(writer)
        writer.configure(**{setting: False})
        assert "Quillmere" not in await after(writer, "Drop Quillm")
        assert await git_status(writer) is None
        writer.configure()
        await git_status(writer)
        assert "Quillmere" in await writer.offered()


async def test_the_staged_diff_gives_its_names_but_no_secret(project):
    project.stage({"src/sum.py": CODE.format("old_grumble") + "def kept_grumble(): pass\n"})
    project.stage({"src/grumblegone.py": "pass", "setup.txt": "Password:\n\n"})
    project.commit("Start")
    project.git("rm", "src/grumblegone.py")
    project.stage(
        {
            "src/sum.py": CODE.format("new_grumble") + "def kept_grumble(): pass\n",
            "setup.txt": "Password:\nGrumblefratz\n",
            "run.sh": "DB_PASS=Grumblewasser22\n",
            "app.yml": "passwords:\n- Grumbleone\n- Grumbletwo\nname: grumblename\n",
            "app.py": 'connect("Grumblethree")  # the password\napi_key = (\n  "Grumblefour"\n)',
            "users.csv": "name,password\nann,Grumblefive\n",
            ".gitignore": "built/",
            "grumblepicture.png": b"\x89PNG\0 Grumblebinary",
            "huge.txt": "Grumblehuge " * 50_000,
            **dict.fromkeys([".env", "prod.env", "logins.md", "built/a.md"], "Grumbleprivate\n"),
        }
    )
    project.write({"src/sum.py": "grumble_unstaged"})
    async with editor(options={"maxSuggestions": 20}) as writer:
        await project.open_message(writer)
        starts = ["wobble_", "old_gr", "new_gr", "kept_gr", "grumble", "Grumble"]
        words = {word.lower() for start in starts for word in await after(writer, f"Use {start}")}
    names = {"wobble_total", "old_grumble", "new_grumble", "grumblegone", "grumblepicture"}
    names.add("grumblename")
    usual = {"grumble", "grumbled", "grumbles", "grumbling", "grumbler", "grumblers"}
    assert {word for word in words if "grumble" in word or "_" in word} - usual == names


async def test_an_unborn_branch_and_a_linked_work_tree(project, tmp_path):
    project.stage({"a.py": "first_wobble = 1\n"})
    async with editor() as writer:
        assert "0 messages and 1 staged file" in await project.open_message(writer)
        assert "first_wobble" in await after(writer, "Add first_w")
        project.commit("Add Quillmere")
        project.git("worktree", "add", tmp_path / "linked")
        linked = Project(tmp_path / "linked")
        linked.stage({".gitignore": "b.py", "b.py": "third_wobble", "c.py": "second_wobble = 1\n"})
        writer.close()
        assert "1 message and 1 staged file" in await linked.open_message(writer)
        assert "second_wobble" in await after(writer, "Add second_w")


@pytest.mark.skipif(os.name == "nt", reason="Git's editor here is a shell command")
@pytest.mark.parametrize("chosen", ["--all", "a.py"])
async def test_files_that_the_commit_command_stages_count(project, chosen):
    project.stage({"a.py": "pass\n"})
    project.commit("Start")
    project.write({"a.py": "late_wobble = 1\n"})
    command = ["git", "-C", project.folder, "-c", "user.name=A", "-c", "user.email=a@example.org"]
    waiting = os.environ | {"GIT_EDITOR": "echo editing; read line; false"}
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([*command, "commit", chosen], env=waiting, **pipes) as committing:
        assert committing.stdout.readline() == b"editing\n"
        async with editor() as writer:
            await project.open_message(writer)
            assert "late_wobble" in await after(writer, "Add late_w")
        committing.communicate(b"\n")


async def test_the_source_control_box_follows_what_is_staged(project):
    project.commit(*SUBJECTS * 3)
    query = quote("rootUri=" + quote(project.folder.as_uri(), safe=""), safe="")
    async with editor(folder=project.folder) as writer:
        writer.open("‸", "scminput", f"vscode-scm:git/scm0/input?{query}")
        assert "12 messages and 0 staged files" in await git_status(writer)
        assert (await after(writer, "f"))[0] == "fix"
        project.stage({"a.py": "late_wobble = 1\n"})
        await after(writer, "fix: late_w")
        assert "1 staged file" in await git_status(writer)
        assert "late_wobble" in await writer.offered()


async def test_nothing_that_the_configuration_names_is_run_and_nothing_is_written(project):
    project.stage({".gitattributes": "* diff=own filter=own", "a.py": "pass\n"})
    project.commit("Start")
    project.stage({"a.py": "late_wobble = 1\n"})
    programs = "core.fsmonitor core.pager diff.external diff.own.textconv filter.own.clean"
    for name in [*programs.split(), "filter.own.smudge", "gpg.program"]:
        project.git("config", name, f"touch '{project.folder.as_posix()}/ran'")
    project.git("config", "extensions.partialClone", "origin")

    def files():
        return {path: path.stat().st_mtime_ns for path in project.folder.rglob("*")}

    before = files()
    async with editor() as writer:
        assert "1 message and 1 staged file" in await project.open_message(writer)
    assert files() == before


async def test_a_damaged_repository_is_named_in_the_status_alone(project):
    project.commit("Start")
    (project.folder / ".git/index").write_bytes(b"DIRC\0\0\0\2\0\0\0\7cut")
    async with editor() as writer:
        assert (await project.open_message(writer)).endswith("the repository cannot be read")
        assert "much" in await after(writer, "Thank you very ")
        assert not writer.messages
