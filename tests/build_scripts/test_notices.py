import re
import shutil
import tomllib
from importlib.metadata import distribution
from pathlib import Path

import pytest

from build_scripts.notices import BUNDLED, LICENCES, notices, rust_crates, system_notices

TEXTS = {path.name for path in LICENCES.iterdir()}


@pytest.fixture(scope="module")
def text(request):
    return notices(request.config.rootpath / "pyproject.toml")


@pytest.mark.parametrize("name", ["The Qt Company", "ICU", "FreeType", "HarfBuzz", "PCRE2", "libpng", "libjpeg"])
def test_qt_and_what_it_contains_are_credited(text, name):
    assert name in text


@pytest.mark.parametrize("name", ["Expat", "libffi", "mpdecimal", "OpenSSL", "bzip2"])
def test_what_python_contains_is_credited(text, name):
    assert name in text


@pytest.mark.skipif(not shutil.which("dpkg-query"), reason="needs Debian or Ubuntu")
def test_a_system_library_is_credited_with_the_licences_that_it_cites():
    text = system_notices([str(next(Path("/usr/lib").glob("*/libgcc_s.so.1"))), __file__])
    assert "libgcc-s1" in text
    assert "GNU GENERAL PUBLIC LICENSE" in text


def test_the_workbook_readers_rust_crates_are_credited(text):
    assert re.search(r"Contains calamine [\d.]+\nCopyright \(c\) Johann Tuffe\nLicence: MIT", text)


def test_every_licence_in_pandas_folder_is_included(text):
    files = [file for file in distribution("pandas").files if "LICENSES" in file.parts]
    assert {file.locate().read_text("utf-8") in text for file in files} == {True}


def test_each_bundled_librarys_licence_is_given_in_full():
    named = {name for about in tomllib.loads(BUNDLED.read_text("utf-8")).values() for name in about["licences"]}
    assert named - TEXTS == set()


def test_each_crate_has_a_licence_that_is_given_in_full():
    terms = [crate.partition("Licence: ")[2] for crate in rust_crates(distribution("python-calamine"))]
    choices = [set(re.findall(r"[\w.-]+", needed)) for term in terms for needed in term.split(" AND ")]
    assert [choice for choice in choices if not choice & TEXTS] == []
