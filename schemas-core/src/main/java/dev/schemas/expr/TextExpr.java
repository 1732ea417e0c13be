package dev.schemas.expr;

/** A String or char. Text is ordered by code point. */
public final class TextExpr extends OrderedExpr<String, TextExpr> {
    public TextExpr(Node node) {
        super(node);
    }

    @Override
    TextExpr wrap(Node node) {
        return new TextExpr(node);
    }
}
