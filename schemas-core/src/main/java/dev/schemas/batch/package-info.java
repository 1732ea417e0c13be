/** Batches of rows, where each row came from, and how the bad ones are set aside. */
@NullMarked
package dev.schemas.batch;

import org.jspecify.annotations.NullMarked;
