"""Install the wheel in an empty environment, and use it as a new user would, away from the checkout."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

MOST_MEGABYTES = 25
PAIR = ["تقع المكتبة في وسط المدينة.", "أين تقع المكتبة؟"]


def main(wheel: Path, readme_command: str) -> None:
    size = wheel.stat().st_size / 1e6
    assert size < MOST_MEGABYTES, f"the wheel is {size:.1f} MB"
    checkout = Path(__file__).resolve().parent.parent
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        venv.create(folder / "env", with_pip=True)
        pip, python, program = (str(folder / "env" / "bin" / tool) for tool in ("pip", "python", "qa-rte"))
        subprocess.run([pip, "install", "-q", wheel], check=True)
        listed = subprocess.run([pip, "freeze"], check=True, capture_output=True, text=True).stdout
        assert "torch" not in listed

        # A home that cannot be written even by root: its parent is a file.
        (folder / "file").touch()
        (folder / "tmp").mkdir()
        homeless = {"HOME": str(folder / "file" / "home"), "TMPDIR": str(folder / "tmp"), "PATH": os.defpath}

        def start(*command: str) -> subprocess.Popen[str]:
            return subprocess.Popen(command, cwd=folder, env=homeless, stdout=subprocess.PIPE, text=True)

        def output(process: subprocess.Popen[str]) -> str:
            printed, _ = process.communicate()
            assert process.returncode == 0, process.args
            return printed

        assert "rank" in output(start(program, "--help"))
        output(start(python, "-c", "import sys, qa_rte; assert 'numpy' not in sys.modules"))
        assert not any((folder / "tmp").iterdir()), "importing or --help compiled data"

        first_runs = [start(program, "entail", "--json", *PAIR) for _ in range(2)]
        first, second = (json.loads(output(process)) for process in first_runs)
        assert first == second
        assert first["entails"]

        example = shlex.split(readme_command.rpartition("&&")[2])[1:]
        print(output(start(program, *example)))

        subprocess.run([pip, "uninstall", "-q", "-y", "qa-rte"], check=True)
        subprocess.run([pip, "install", "-q", f"git+{checkout.as_uri()}"], check=True)
        assert json.loads(output(start(program, "entail", "--json", *PAIR)))["entails"]
    print(f"The wheel ({size:.1f} MB) and the git URL install and run.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
