/** The one conversion between text and values, for text formats, casts, default literals and partition names. */
@NullMarked
package dev.schemas.text;

import org.jspecify.annotations.NullMarked;
