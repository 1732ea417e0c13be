/** What a declaration means, free of the compiler's elements, and the catalogue of mistakes. */
@NullMarked
package dev.schemas.processor.internal.model;

import org.jspecify.annotations.NullMarked;
