package dev.schemas.json;

/** Finds where rows start and end, without parsing them. It keeps its place between calls. */
abstract class Cutter {
    /** The line that the cutter has come to. */
    long line = 1;

    /** Where in the array it goes on. */
    int position;

    /** Where the row that is not yet whole starts; the bytes before it are done with. */
    int rowStart;

    /** Adds the rows that end before {@code limit}. At the end of the input, nothing may be left. */
    abstract void cut(byte[] data, int limit, boolean ended, Block block);

    /** Returns the line on which the row that is not yet whole starts. */
    abstract long rowLine();

    /** Says that the bytes before {@link #rowStart} have been dropped. */
    final void shift() {
        position -= rowStart;
        rowStart = 0;
    }

    static boolean isSpace(byte value) {
        return value == ' ' || value == '\n' || value == '\r' || value == '\t';
    }
}
