/** One run of a job: its checks, its sinks and their commits, its rejects and its report. */
@NullMarked
package dev.schemas.internal.job;

import org.jspecify.annotations.NullMarked;
