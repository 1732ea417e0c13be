package dev.schemas.json;

import java.io.IOException;

/** Tokens of JSON text, with the way back to their bytes. */
interface TextTokens extends TokenStream {
    byte[] data();

    /** Returns where the current token starts. */
    int tokenStart();

    /** Moves to the end of the value that has just started, and returns where that is. */
    int finishValue() throws IOException;

    /** Hands the text of the single value that is the current token to a collector. */
    void spellTo(ValueCollector out) throws IOException;
}
