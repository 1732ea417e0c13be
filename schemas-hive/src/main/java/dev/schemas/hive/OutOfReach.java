package dev.schemas.hive;

/** Says why this process cannot use a table's files itself. */
final class OutOfReach extends Exception {
    OutOfReach(String reason) {
        super(reason, null, false, false);
    }
}
