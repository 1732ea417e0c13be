package dev.schemas.expr;

import java.net.URI;

/** A URI. Two are equal if their text is. */
public final class UriExpr extends ValueExpr<URI, UriExpr> implements Input<URI> {
    public UriExpr(Node node) {
        super(node);
    }

    @Override
    UriExpr wrap(Node node) {
        return new UriExpr(node);
    }

    @Override
    public Class<URI> valueClass() {
        return URI.class;
    }
}
