/**
 * Expressions over the fields of a row. There is one class for each family of types, so javac offers and accepts only
 * what fits; each wraps an untyped {@link dev.schemas.expr.Node} tree, which is typed when its step is added.
 */
@NullMarked
package dev.schemas.expr;

import org.jspecify.annotations.NullMarked;
