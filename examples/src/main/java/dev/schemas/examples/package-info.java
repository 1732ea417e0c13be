/** Example programs. */
@NullMarked
package dev.schemas.examples;

import org.jspecify.annotations.NullMarked;
