/** Runs {@code @Pipeline} methods once the compiler has written their classes. */
@NullMarked
package dev.schemas.processor.internal.pipeline;

import org.jspecify.annotations.NullMarked;
