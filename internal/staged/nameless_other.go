//go:build !linux

package staged

import (
	"errors"
	"io/fs"
	"os"
)

func openNameless(string, fs.FileMode) (*os.File, error) { return nil, errors.ErrUnsupported }

func link(*os.File, string) error { return errors.ErrUnsupported }
