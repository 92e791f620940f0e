"""Long context fails with one message that names the cause, and the n-grams go on answering."""

import asyncio
import os
import shutil
import subprocess
import sys

import pytest

from foreword.neural import DEFAULT_MODEL, store
from lsp_client import editor

LIBRARIES = ["huggingface_hub", "onnx", "onnxruntime", "safetensors", "tokenizers"]
SUPPORTED = {
    "platform.mac_ver": "lambda: ('', (), '')",
    "sysconfig.get_config_vars()['HOST_GNU_TYPE']": "'x86_64-pc-linux-gnu'",
}
MISSING = "ModuleNotFoundError('No module')"
NO_RUNTIME = "ImportError('DLL load failed while importing onnxruntime_pybind11_state: Fehler')"
CAUSES = [
    pytest.param(
        MISSING,
        {},
        "[context]" if sys.version_info < (3, 15) else "no build for Python 3.15",
        id="not installed",
    ),
    (MISSING, {"platform.mac_ver": "lambda: ('15.1', (), 'x86_64')"}, "Intel Macs"),
    (MISSING, {"platform.mac_ver": "lambda: ('13.6', (), 'arm64')"}, "macOS before 14"),
    (MISSING, {"sysconfig.get_config_vars()['HOST_GNU_TYPE']": "'x86_64-pc-linux-musl'"}, "musl"),
    (NO_RUNTIME, {}, "Visual C++"),
    ("OSError('libstdc++.so.6: file too short')", {}, "libstdc++.so.6: file too short"),
]


@pytest.fixture
def break_libraries(tmp_path, monkeypatch):
    """Child processes take themselves to be on `system`, and get `error` from the extra."""

    def install(error, system):
        for name in LIBRARIES:
            (tmp_path / f"{name}.py").write_text(f"print('noise')\nraise {error}")
        facts = [f"{name} = {value}" for name, value in (SUPPORTED | system).items()]
        (tmp_path / "sitecustomize.py").write_text(
            "\n".join(["import platform, sysconfig", *facts])
        )
        monkeypatch.setenv("PYTHONPATH", str(tmp_path))

    return install


def foreword(*arguments):
    command = [sys.executable, "-m", "foreword_server", *arguments]
    return subprocess.run(command, capture_output=True, text=True)


async def only_message(client):
    await client.offered("The model starts at the first ‸")
    async with asyncio.timeout(60):
        while not client.messages:
            await asyncio.sleep(0.02)
    assert (await client.offered("Thank you very ‸"))[0] == "much"
    [message] = client.messages
    return message


@pytest.mark.parametrize(("error", "system", "cause"), CAUSES)
def test_commands_say_why_the_libraries_do_not_load(break_libraries, error, system, cause):
    break_libraries(error, system)
    suggest = foreword("suggest", "-n", "1", "--long-context", "Thank you very ")
    download = foreword("download")
    assert (suggest.stdout, suggest.returncode, download.returncode) == ("much\n", 0, 1)
    [message] = suggest.stderr.splitlines()
    assert cause in message
    assert download.stderr == suggest.stderr


async def test_the_server_says_why_the_libraries_do_not_load(break_libraries):
    break_libraries(NO_RUNTIME, {})
    async with editor(options={"longContext": True}) as client:
        assert "Visual C++" in await only_message(client)


@pytest.mark.neural
@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot cut a mapped file")
@pytest.mark.parametrize("damage", ["cut short", "overwritten"])
async def test_files_damaged_while_the_model_runs(folder, cache, damage):
    copy = shutil.copytree(folder, store.folder_of(DEFAULT_MODEL))
    async with editor(options={"longContext": True, "longContextBudgetMs": 60_000}) as client:
        assert "Paris" in await client.offered("The capital of France is ‸")
        if damage == "cut short":
            for path in copy.iterdir():
                os.truncate(path, path.stat().st_size // 1000)
        else:
            embeddings = copy / store.EMBEDDINGS
            embeddings.write_bytes(b"\xff" * embeddings.stat().st_size)
        assert (await client.offered("Please let me ‸"))[0] == "know"
        assert "is damaged" in await only_message(client)
    shutil.rmtree(copy)
