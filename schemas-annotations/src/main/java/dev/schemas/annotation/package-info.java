/** The annotations that declare schemas and pipelines. */
package dev.schemas.annotation;
