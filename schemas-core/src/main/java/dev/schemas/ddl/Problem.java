package dev.schemas.ddl;

/**
 * Something in a schema that a system cannot hold faithfully.
 *
 * @param path the Java names that lead to the field, joined with dots; empty if the problem is the table's
 * @param what what is wrong, as a phrase with no full stop
 * @param remedy what to do about it, likewise
 */
public record Problem(String path, String what, String remedy) {
    @Override
    public String toString() {
        return (path.isEmpty() ? "" : path + ": ") + what + "; " + remedy;
    }
}
