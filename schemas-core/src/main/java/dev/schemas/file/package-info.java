/** What all file formats share: locations, globs, compression, staging, and the interfaces that add more of each. */
@NullMarked
package dev.schemas.file;

import org.jspecify.annotations.NullMarked;
