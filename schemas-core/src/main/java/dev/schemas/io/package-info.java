/** What a source or a sink implements. They see types and batches, never records or the engine. */
@NullMarked
package dev.schemas.io;

import org.jspecify.annotations.NullMarked;
