package dev.schemas.processor.internal.read;

/** Reading a component cannot go on. The reason has been reported. */
final class Abandoned extends RuntimeException {
    Abandoned() {
        super(null, null, false, false);
    }
}
