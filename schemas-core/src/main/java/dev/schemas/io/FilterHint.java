package dev.schemas.io;

import dev.schemas.type.Comparison;
import dev.schemas.vector.Values;
import java.io.Serializable;

/**
 * Says that the job keeps only rows in which a field compares so with a value. It speaks of the field after binding,
 * so a null in storage may have become a default.
 *
 * @param field an index into the request's row type
 * @param value a value of the field's type, in the form that {@link Values} uses
 */
public record FilterHint(int field, Comparison comparison, Object value) implements Serializable {}
