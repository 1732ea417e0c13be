package dev.schemas.bind;

/** Which pairs of types may be converted. In each, every value is still checked. */
public enum Leniency {
    /** Within a family of types, for a step's result that goes into a field. Nulls must be ruled out beforehand. */
    ASSIGN,
    /** Whatever can hold the same values, since a file's types are not the user's choice. */
    READ,
    /** As for reading, and to the nearest floating-point number, since the user asked for it. */
    CAST
}
