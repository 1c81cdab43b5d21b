"""Debian's Mondrian, in one JVM that answers MDX against the test PostgreSQL."""

import json
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from decimal import Decimal
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

ADVICE = (
    "install a JDK, libmondrian-java, liblog4j1.2-java, libcommons-io-java, "
    "libcommons-collections3-java and libpostgresql-jdbc-java"
)
JARS = [
    Path("/usr/share/java", name + ".jar")
    for name in (
        *("mondrian", "olap4j", "cup_runtime", "log4j-1.2", "postgresql"),
        *("eigenbase-xom", "eigenbase-resgen", "eigenbase-properties"),
        *("commons-collections3", "commons-dbcp", "commons-io", "commons-logging"),
        *("commons-math", "commons-pool", "commons-vfs2"),
    )
]


class Member(NamedTuple):
    unique_name: str
    name: str
    caption: str
    depth: int


class Row(NamedTuple):
    members: list[Member]
    amounts: list[Decimal]
    """To six decimals, since Mondrian calculates in doubles. An empty cell is 0."""


def is_installed() -> bool:
    return bool(shutil.which("javac")) and all(jar.exists() for jar in JARS)


class Mondrian:
    def __init__(self, process: subprocess.Popen) -> None:
        self._process = process

    def rows(self, schema: Path, mdx: str) -> list[Row]:
        print(schema, mdx, sep="\t", file=self._process.stdin, flush=True)
        answer = json.loads(self._process.stdout.readline())
        assert isinstance(answer, list), answer
        return [
            Row([Member(*each) for each in members], [round(Decimal(c or 0), 6) for c in cells])
            for members, cells in answer
        ]


@contextmanager
def running(postgres_url: str) -> Iterator[Mondrian]:
    url = urlsplit(postgres_url)
    jdbc = f"jdbc:postgresql://{url.hostname}:{url.port}{url.path}"
    jdbc += f"?user={url.username}&password={url.password}"
    command = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx512m"]
    command += ["-cp", ":".join(map(str, JARS)), str(Path(__file__).with_name("Mdx.java")), jdbc]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, encoding="utf-8", **pipes) as process:
        try:
            yield Mondrian(process)
        finally:
            process.kill()
