"""Every method of the course, written to be read.

`X` is an n×p array with no intercept column. Coefficients come intercept first, indices count from
0, and posterior columns follow the sorted class labels. Input that has no answer raises ValueError.
Sections are those of *An Introduction to Statistical Learning*, 2nd edition (ISLR), and *The
Elements of Statistical Learning*, 2nd edition (ESL).
"""

from reference.arrays import *
from reference.basics import *
from reference.bootstrap import *
from reference.clustering import *
from reference.cross_validation import *
from reference.discriminant import *
from reference.ensembles import *
from reference.generalized import *
from reference.layers import *
from reference.logistic import *
from reference.multiple_testing import *
from reference.neighbors import *
from reference.neural import *
from reference.nonlinear import *
from reference.pca import *
from reference.pruning import *
from reference.rates import *
from reference.regression import *
from reference.shrinkage import *
from reference.subsets import *
from reference.survival import *
from reference.svm import *
from reference.trees import *
