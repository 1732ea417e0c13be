package dev.schemas.excel;

import org.jspecify.annotations.Nullable;

/** What a cell holds, which says how its text is spelt. */
enum Kind {
    /** As it was typed. */
    TEXT,
    /** Plain, of at most 15 digits, with no zero at the end of its fraction. */
    NUMBER,
    /** Any other number, as the file spells it. */
    LONG_NUMBER,
    /** TRUE or FALSE. */
    BOOLEAN,
    /** A date, time or both, in ISO form. */
    MOMENT,
    /** In ISO form. */
    DURATION,
    /** Such as {@code #DIV/0!}. */
    ERROR,
    /** A number that is formatted as a date, but is none. */
    NO_DATE,
    /** A formula that was saved without its result. */
    UNCALCULATED;

    /** Returns why a cell of this kind has no value, or null if it has one. */
    @Nullable
    String fault() {
        return switch (this) {
            case ERROR -> "is an error in the cell; mend its formula, or read it as null with nullValues(...)";
            case NO_DATE -> "is formatted as a date, but is no day from 1900 to 9999; mend the cell or its format";
            case UNCALCULATED -> "has a formula that was never calculated; open and save the workbook in a spreadsheet";
            default -> null;
        };
    }
}
