/** Binding: matching a source's columns to declared fields, converting, defaulting and checking their values. */
@NullMarked
package dev.schemas.bind;

import org.jspecify.annotations.NullMarked;
