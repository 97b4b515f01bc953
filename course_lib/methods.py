"""El nombre de cada método estadístico y los trabajos con los que se cita."""

from typing import NamedTuple

from .display import Result, joined

_WORKS = {
    "Clopper y Pearson (1934)": "Clopper, C. J. y Pearson, E. S. (1934). The use of confidence or "
    "fiducial limits illustrated in the case of the binomial. Biometrika, 26(4), 404–413.",
    "DeLong et al. (1988)": "DeLong, E. R., DeLong, D. M. y Clarke-Pearson, D. L. (1988). "
    "Comparing the areas under two or more correlated receiver operating characteristic curves: a "
    "nonparametric approach. Biometrics, 44(3), 837–845.",
    "Efron (1979)": "Efron, B. (1979). Bootstrap methods: another look at the jackknife. The "
    "Annals of Statistics, 7(1), 1–26.",
    "Fagerland et al. (2013)": "Fagerland, M. W., Lydersen, S. y Laake, P. (2013). The McNemar "
    "test for binary matched-pairs data: mid-p and asymptotic are better than exact conditional. "
    "BMC Medical Research Methodology, 13, 91.",
    "Fay y Feuer (1997)": "Fay, M. P. y Feuer, E. J. (1997). Confidence intervals for directly "
    "standardized rates: a method based on the gamma distribution. Statistics in Medicine, 16(7), "
    "791–801.",
    "Fay y Lumbard (2021)": "Fay, M. P. y Lumbard, K. (2021). Confidence intervals for difference "
    "in proportions for matched pairs compatible with exact McNemar's or sign tests. Statistics in "
    "Medicine, 40(5), 1147–1159.",
    "Fieller (1954)": "Fieller, E. C. (1954). Some problems in interval estimation. Journal of the "
    "Royal Statistical Society B, 16(2), 175–185.",
    "Holm (1979)": "Holm, S. (1979). A simple sequentially rejective multiple test procedure. "
    "Scandinavian Journal of Statistics, 6(2), 65–70.",
    "Korn y Graubard (1998)": "Korn, E. L. y Graubard, B. I. (1998). Confidence intervals for "
    "proportions with small expected number of positive counts estimated from survey data. Survey "
    "Methodology, 24(2), 193–201.",
    "Lang y Reiczigel (2014)": "Lang, Z. y Reiczigel, J. (2014). Confidence limits for prevalence "
    "of disease adjusted for estimated sensitivity and specificity. Preventive Veterinary "
    "Medicine, 113(1), 13–22.",
    "McNemar (1947)": "McNemar, Q. (1947). Note on the sampling error of the difference between "
    "correlated proportions or percentages. Psychometrika, 12(2), 153–157.",
    "Nadeau y Bengio (2003)": "Nadeau, C. y Bengio, Y. (2003). Inference for the generalization "
    "error. Machine Learning, 52(3), 239–281.",
    "Ojala y Garriga (2010)": "Ojala, M. y Garriga, G. C. (2010). Permutation tests for studying "
    "classifier performance. Journal of Machine Learning Research, 11, 1833–1863.",
    "Phipson y Smyth (2010)": "Phipson, B. y Smyth, G. K. (2010). Permutation p-values should "
    "never be zero: calculating exact p-values when permutations are randomly drawn. Statistical "
    "Applications in Genetics and Molecular Biology, 9(1), artículo 39.",
    "Rubin (1981)": "Rubin, D. B. (1981). The Bayesian bootstrap. The Annals of Statistics, 9(1), "
    "130–134.",
    "Walley (1996)": "Walley, P. (1996). Inferences from multinomial data: learning about a bag of "
    "marbles. Journal of the Royal Statistical Society B, 58(1), 3–34.",
    "Westfall y Young (1993)": "Westfall, P. H. y Young, S. S. (1993). Resampling-based multiple "
    "testing: examples and methods for p-value adjustment. Wiley.",
    "Wilson (1927)": "Wilson, E. B. (1927). Probable inference, the law of succession, and "
    "statistical inference. Journal of the American Statistical Association, 22(158), 209–212.",
    "Yeh (2000)": "Yeh, A. (2000). More accurate tests for the statistical significance of result "
    "differences. Proceedings of COLING 2000, 947–953.",
    "Zou y Donner (2008)": "Zou, G. Y. y Donner, A. (2008). Construction of confidence limits "
    "about effect measures: a general approach. Statistics in Medicine, 27(10), 1693–1702.",
}


class Method(NamedTuple):
    """Un método es ``adapted`` si el curso añade algo a lo que publicaron sus ``works``."""

    name: str
    works: tuple[str, ...] = ()
    adapted: bool = False


METHODS = {
    "exact": Method("exacto", ("Clopper y Pearson (1934)",)),
    "wilson": Method("Wilson", ("Wilson (1927)",)),
    "korn-graubard": Method("exacto con casos efectivos", ("Korn y Graubard (1998)",), True),
    "bootstrap": Method("bootstrap de percentiles", ("Efron (1979)",)),
    "dirichlet": Method("Dirichlet con caso adverso", ("Rubin (1981)", "Walley (1996)"), True),
    "delong": Method("DeLong", ("DeLong et al. (1988)",)),
    "beta": Method("beta con caso adverso", ("DeLong et al. (1988)",), True),
    "gamma": Method("gamma con caso adverso", ("Fay y Feuer (1997)",), True),
    "holm": Method("Holm", ("Holm (1979)",)),
    "max-t": Method("max-T", ("Westfall y Young (1993)",), True),
    "lang-reiczigel": Method("Rogan y Gladen", ("Lang y Reiczigel (2014)", "Fieller (1954)"), True),
    "mover": Method("MOVER", ("Zou y Donner (2008)",)),
    "mover-groups": Method("MOVER con correlación entre grupos", ("Zou y Donner (2008)",), True),
    "mcnemar": Method(
        "McNemar con p-valor medio", ("Fagerland et al. (2013)", "Fay y Lumbard (2021)"), True
    ),
    "mcnemar-exact": Method("exacto", ("McNemar (1947)",)),
    "mcnemar-chi2": Method("χ²", ("McNemar (1947)",)),
    "mcnemar-corrected": Method("χ² con corrección de continuidad", ("McNemar (1947)",)),
    "permutation": Method("permutación emparejada", ("Yeh (2000)", "Walley (1996)"), True),
    "swaps": Method("permutación emparejada", ("Yeh (2000)", "Fay y Feuer (1997)"), True),
    "delong-t": Method("t con caso adverso", ("DeLong et al. (1988)",), True),
    "shuffled-rows": Method("permutación de filas", ("Phipson y Smyth (2010)",)),
    "shuffled-groups": Method("permutación de grupos", ("Phipson y Smyth (2010)",), True),
    "refitted-rows": Method("permutación de filas", ("Ojala y Garriga (2010)",)),
    "refitted-groups": Method("permutación de grupos", ("Ojala y Garriga (2010)",), True),
    "nadeau-bengio": Method("t corregida", ("Nadeau y Bengio (2003)",)),
    "conservative-z": Method("Z conservadora", ("Nadeau y Bengio (2003)",)),
    "halving": Method("Z conservadora con descuento", ("Nadeau y Bengio (2003)",), True),
}


class Citable(Result):
    """Un resultado que sabe con qué método se calculó y cómo se cita."""

    method: str

    @property
    def method_name(self) -> str:
        """El nombre del método, en español."""
        return self._method().name

    @property
    def reference(self) -> str:
        """La cita breve. Empieza por «adaptado de» si el curso añade algo a lo publicado."""
        method = self._method()
        return "adaptado de " * method.adapted + joined(method.works)

    @property
    def bibliography(self) -> tuple[str, ...]:
        """La ficha de cada trabajo citado, con todos sus autores."""
        return tuple(_WORKS[work] for work in self._method().works)

    def _method(self) -> Method:
        return METHODS.get(self.method, Method(self.method))

    def _method_row(self) -> dict[str, str]:
        name = "" if self.reference.startswith(self.method_name) else self.method_name
        return {"método": "; ".join(filter(None, [name, self.reference]))}
