/** From the model to Java source. */
@NullMarked
package dev.schemas.processor.internal.emit;

import org.jspecify.annotations.NullMarked;
