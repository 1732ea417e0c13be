/** Spells schemas as Java source. */
@NullMarked
package dev.schemas.code;

import org.jspecify.annotations.NullMarked;
