/** Folders of files in any format, with Hive-style partitions, that are written as a whole or not at all. */
@NullMarked
package dev.schemas.dataset;

import org.jspecify.annotations.NullMarked;
