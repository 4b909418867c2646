"""A sos plugin for the logs that loglens reads. Copy this file into sos/report/plugins/."""

import glob
import gzip
import io
import os
import re
import shlex
import time
import zlib
from typing import IO, Dict, Iterable, Iterator, List, Match, Optional

from sos.report.plugins import DebianPlugin, IndependentPlugin, Plugin

MASK = b"[redacted]"
KOLLA = "/var/log/kolla"
WITNESSES = ("nova", "neutron", "cinder", "glance", "keystone", "octavia", "barbican", "placement", "rabbitmq", "mariadb")

# Directories whose *.log files are collected. The agent's state in /var/lib/heat-config holds credentials, and is not one.
CORE = (KOLLA + "/heat", KOLLA + "/magnum", "/var/log/magnum", "/var/log/heat-config/heat-config-script")
AGENT_STATE = "/var/lib/heat-config"
AGENT_UNIT = "heat-container-agent"

ROTATED = re.compile(r"(.+\.log)(?:[.-]\d+)?(?:\.gz)?$")
REQUEST_LOG = re.compile(r"(?:access|uwsgi)\.log$")

NAME = (rb"(?:password|passwd|passphrase|_pass|adminpass|token|secret|trust[_-]?id|api[_-]?key|secret[_-]?key|ca_key"
        rb"|private[_-]?key|certificate-key|key-data|user_data)(?:_input)?")
NAME_WORDS = b"pass token secret trust key user_data"
QUOTED = rb"""(?:\\+"(?:(?!\\+").)*|\\+'(?:(?!\\+').)*|"(?:\\.|[^"\\])*|'(?:'\\''|[^'])*)"""
WORD = rb"""(?:(?!\\+[n"'])(?:[^\s"']|(?<=\w)["'](?=\w)))+"""

# In each pattern, what follows the first group is a secret. A pattern runs only on a line that has one of its words.
SECRETS = [(words.split(), re.compile(pattern, re.IGNORECASE)) for words, pattern in (
    (b"private", rb"(-----BEGIN [A-Z ]*PRIVATE KEY-----)(?:(?!-----END)[^\r\n])+"),
    (b"://", rb"""(://[^\s/:@"']*: ?)(?:(?!:\d+,)[^\s/"])+(?=@)"""),
    (b"://", rb"""(:\d+,[\w.-]+:)[^\s/"@]+(?=@)"""),  # the later hosts of a transport URL
    (b"sig", rb"""([?&;](?:signature|temp_url_sig|x-amz-signature)=)[^\s&"']+"""),
    (b"authorization", rb"""(authorization\\*["']?: *\\*["']?(?:basic|bearer) )[^\s"'\\]+"""),
    (b"curl", rb"""(\s(?:-u|--user)[ =]["']?[^\s:"']+:)[^\s"']+"""),
    (b"gaaaaa", rb"()gAAAAA[\w=%-]{20,}"),
    (b"eyj", rb"()eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*"),
    (NAME_WORDS, b"(" + NAME + rb"""\\*["']?(?: ?= ?|: *)[ub]?(?=\\*["']))""" + QUOTED),
    # The shell quotes a traced assignment as a whole where its value needs it.
    (NAME_WORDS, b"('[\\w=-]{0,60}" + NAME + rb"=)[^'\r\n]+(?='\s*$)"),
    (NAME_WORDS, b"(" + NAME + rb"(?:=| = ))" + WORD),
    (b"--", rb"(--[\w-]{0,40}" + NAME + rb" )(?!-)" + WORD),
    # After a colon, a plain word is more often the rest of an error message: "failed to get token: Unauthorized".
    (NAME_WORDS, b"(" + NAME + rb": +)(?![a-z]+[.,:]?(?:[\s\"']|$))" + WORD),
    (b"pass", rb"(password: +)\w+(?=\s*$)"),
)]
ANY_WORD = re.compile(b"|".join(sorted({word for words, _ in SECRETS for word in words})))
OPENING_QUOTE = re.compile(rb"""\\*["']|""")
BASE64 = re.compile(rb"(?<![A-Za-z0-9+/])[A-Za-z0-9+/]{60,}={0,2}")
LAST_WORD = re.compile(rb"(?<!\S)(?:[A-Za-z0-9+/=]{4})+(?=\s*$)")
CAPITALS = bytes(range(ord("A"), ord("Z") + 1))


def mask_value(match: Match[bytes]) -> bytes:
    """Keep a secret's name and the quote that opens it."""
    quote = OPENING_QUOTE.match(match.group(0), len(match.group(1)))
    return match.group(1) + (quote.group(0) if quote else b"") + MASK


def mask_base64(match: Match[bytes]) -> bytes:
    """Mask encoded data, which unlike a path or a hash is rich in capitals."""
    text = match.group(0)
    return MASK if len(text) - len(text.translate(None, CAPITALS)) >= 10 else text


def masked(lines: Iterable[bytes]) -> Iterator[bytes]:
    """Yield each line with its secrets masked. A key is known by its body, since a tail may lack its first line."""
    in_key = False
    for line in lines:
        found = set(ANY_WORD.findall(line.lower()))
        for words, pattern in SECRETS if found else ():
            if not found.isdisjoint(words):
                line = pattern.sub(mask_value, line)
        plain = BASE64.sub(mask_base64, line)
        full = plain != line and plain.rstrip().endswith(MASK)
        if in_key and not full:  # a key's last line is shorter
            plain = LAST_WORD.sub(MASK, plain)
        in_key = full
        yield plain


# Debian's sos 4.0 loads no plugin that is only tagged as independent.
class Loglens(Plugin, IndependentPlugin, DebianPlugin):
    """Collects Kolla's Heat and Magnum logs and those of the services they call, and on a
    Magnum node the agent's journal and script logs.

    Each log, with its rotated files, gets --log-size to itself; --all-logs lifts that.
    Secrets are masked before anything is written to the report.
    """

    # add_copy_spec would not do: sos masks neither tailed nor compressed files, gives one
    # budget to all the files of a pattern, and follows Kolla's link out of a sysroot.

    short_desc = "Heat, Magnum and node agent logs for loglens"
    plugin_name = "loglens"
    profiles = ("openstack", "openstack_controller")
    plugin_timeout = 1800

    def check_enabled(self) -> bool:
        return any(os.path.isdir(self.on_host(path)) for path in CORE + (AGENT_STATE,))

    def setup(self) -> None:
        """There is nothing to queue: collect does the work."""

    def collect(self) -> None:
        self.collect_journal()
        for directory in CORE + tuple(KOLLA + "/" + name for name in WITNESSES):
            for log, files in sorted(self.logs_in(directory).items()):
                if directory in CORE or not REQUEST_LOG.search(log):
                    self.collect_log(directory, files)

    def on_host(self, path: str) -> str:
        """Return where path can be opened, with Kolla's link to its volume resolved inside the sysroot."""
        root: str = self.sysroot or "/"
        link = os.path.join(root, KOLLA[1:])
        if path.startswith(KOLLA) and os.path.islink(link):
            path = os.path.join(os.path.dirname(KOLLA), os.readlink(link)) + path[len(KOLLA):]
        return os.path.join(root, path[1:])

    def logs_in(self, directory: str) -> Dict[str, List[str]]:
        """Return the files of each log, newest first. A container can write here, so links are not followed."""
        logs: Dict[str, List[str]] = {}
        real = self.on_host(directory)
        if directory.startswith(KOLLA) and os.path.islink(real):
            return logs
        for file in glob.glob(os.path.join(glob.escape(real), "*.log*")):
            name = ROTATED.match(os.path.basename(file))
            if name and os.path.isfile(file) and not os.path.islink(file):
                logs.setdefault(name.group(1), []).append(file)
        for files in logs.values():
            files.sort(key=lambda file: (file.endswith(".log"), os.path.getmtime(file)), reverse=True)
        return logs

    def budget(self) -> Optional[int]:
        """Return the bytes that one log may take, or None for any number."""
        size = 0 if self.get_option("all_logs") else int(self.get_option("log_size") or 0)
        return size * 1024 * 1024 or None

    def collect_log(self, directory: str, files: List[str]) -> None:
        left = self.budget()
        for file in files:
            path = os.path.join(directory, re.sub(r"\.gz$", "", os.path.basename(file)))
            if self.check_timeout():
                return
            if left is not None and left <= 0:
                self._log_info("skipping '%s' over size limit" % path)
                continue
            try:
                with gzip.open(file) if file.endswith(".gz") else open(file, "rb") as source:
                    size = self.save(source, path[1:], left, os.path.getmtime(file))  # type: ignore[arg-type]
            except (OSError, EOFError, zlib.error) as error:
                self._log_warn("could not collect '%s': %s" % (file, error))
                continue
            if left is not None:
                left -= size

    def collect_journal(self) -> None:
        if not os.path.isdir(self.on_host(AGENT_STATE)):
            return
        command = "journalctl --no-pager --output short-iso --unit " + AGENT_UNIT
        if self.use_sysroot():
            command += " --root " + shlex.quote(self.sysroot)
        result = self.exec_cmd(command, chroot=False, stderr=False, binary=True)
        if result["status"] != 0:
            self._log_warn("'%s' ended with status %s" % (command, result["status"]))
        if result["output"]:
            path = "sos_commands/loglens/journalctl_--no-pager_--unit_" + AGENT_UNIT
            self.save(io.BytesIO(result["output"]), path, self.budget(), time.time())

    def save(self, source: IO[bytes], path: str, limit: Optional[int], modified: float) -> int:
        """Write source to path in the report, or past limit its end under the name that sos gives a tail. Return its size."""
        size = source.seek(0, os.SEEK_END)
        start = max(0, size - limit) if limit else 0
        source.seek(start)
        if start:
            source.readline()  # may begin inside a secret, past its name
            name = os.path.basename(path) if path.startswith("sos_commands") else path.replace("/", ".")
            path = "sos_strings/loglens/" + name + ".tailed"
        target = self.archive.dest_path(path)
        os.makedirs(os.path.dirname(target), exist_ok=True)
        with open(target, "xb") as out:
            out.writelines(masked(source))
        os.utime(target, (modified, modified))  # a script's log has no other date
        return size
