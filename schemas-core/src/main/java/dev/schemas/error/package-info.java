/** The one family of unchecked errors, and the address of a bad row. */
@NullMarked
package dev.schemas.error;

import org.jspecify.annotations.NullMarked;
