/** What reading and writing share: the options, the schema tree, the footer's keys and the codecs. */
@NullMarked
package dev.schemas.parquet.internal.layout;

import org.jspecify.annotations.NullMarked;
