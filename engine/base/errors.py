"""Failures that a user can put right. Each message says what is wrong and what to do."""


class HeedError(Exception):
    """Its text is fit to show as it is."""


class UnreadableFile(HeedError):
    pass


class WrongEncoding(UnreadableFile):
    """Another text encoding may open the file."""


class UnwritableFile(HeedError):
    pass


class UnusableMapping(HeedError):
    pass


class TooLittleData(HeedError):
    pass


class SourceMissing(HeedError):
    """A study's data file is not where it was."""


class SourceChanged(HeedError):
    """A study's data file is not as it was."""
