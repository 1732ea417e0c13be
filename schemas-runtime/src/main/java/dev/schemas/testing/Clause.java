package dev.schemas.testing;

import java.io.IOException;

/** A behaviour that the contract asks of every format, and how it is checked. */
record Clause(String name, Body body) {
    @FunctionalInterface
    interface Body {
        void check(Trial trial) throws IOException;
    }
}
