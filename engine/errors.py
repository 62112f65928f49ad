"""Failures that a user can put right. Each message says what is wrong and what to do."""


class HeedError(Exception):
    """Its text is fit to show as it is."""


class UnreadableFile(HeedError):
    pass


class UnwritableFile(HeedError):
    pass


class UnusableMapping(HeedError):
    pass


class TooLittleData(HeedError):
    pass
